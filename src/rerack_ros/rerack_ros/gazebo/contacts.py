"""The message for contacts: ros_gz's own or, where that is absent, ours with the same fields."""

try:
    from ros_gz_interfaces.msg import Contact, Contacts
except ModuleNotFoundError:
    from rerack_interfaces.msg import Contact, Contacts

__all__ = ["Contact", "Contacts"]
