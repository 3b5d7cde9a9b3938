"""The rerack command: options in, one call, text out."""
