"""What the running job is doing, or what the last one had to say. The status bar has room for one line only."""

import json
from functools import lru_cache

from bpy.types import UILayout

from ...domain.wish import IN_PART, MET, NOT_MET, Verdict
from .jobs import CancelJob, JobOperator
from .widgets import UNIT, fold, panel_width, paragraph

ICONS = {MET: "CHECKMARK", IN_PART: "ERROR", NOT_MET: "X"}
MOST_NOTES = 12


def draw_report(layout: UILayout) -> None:
    if JobOperator.status:
        row = layout.row(align=True)
        paragraph(row, JobOperator.status, "TIME", panel_width() - UNIT)
        row.operator(CancelJob.bl_idname, text="", icon="X")
    elif JobOperator.outcome:
        *notes, summary = JobOperator.outcome
        paragraph(layout, summary, "ERROR" if JobOperator.failed else "INFO")
        if notes and (body := fold(layout, "notes", f"Notes: {len(notes)}", closed=False)):
            for note in notes[:MOST_NOTES]:
                paragraph(body, note, "DOT")
            if len(notes) > MOST_NOTES:
                paragraph(body, f"And {len(notes) - MOST_NOTES} more", "BLANK1")


@lru_cache(maxsize=1)
def _verdicts(stored: str) -> list[Verdict]:
    """Those that are met come last."""
    return sorted((Verdict(**each) for each in json.loads(stored or "[]")), key=lambda verdict: verdict.state == MET)


def draw_wishes(layout: UILayout, stored: str) -> None:
    verdicts = _verdicts(stored)
    met = sum(verdict.state == MET for verdict in verdicts)
    if verdicts and (body := fold(layout, "wishes", f"Wishes: {met} of {len(verdicts)} met")):
        column = body.column(align=True)
        for verdict in verdicts:
            paragraph(column, verdict.words, ICONS[verdict.state])
            if verdict.why:
                paragraph(column, verdict.why, "BLANK1")
