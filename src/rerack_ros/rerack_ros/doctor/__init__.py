"""Checks a robot before it moves. Only `probe` needs ROS."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """The result of one check."""

    check: str
    status: Literal["ok", "warning", "failed"]  # only a failure keeps the robot from starting
    detail: str
    remedy: str = ""


def is_healthy(findings: Iterable[Finding]) -> bool:
    """Whether no check failed."""
    return all(finding.status != "failed" for finding in findings)


def report(findings: Iterable[Finding]) -> str:
    """A line for each, and one for any remedy."""
    lines = []
    for finding in findings:
        status = finding.status.upper() if finding.status == "failed" else finding.status
        lines.append(f"{status:8} {finding.check}: {finding.detail}")
        if finding.remedy:
            lines.append(f"{'':10} {finding.remedy}")
    return "\n".join(lines)
