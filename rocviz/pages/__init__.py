"""Self-contained pages: the report on a user's scores, the form that makes one, and class handouts."""

from rocviz.pages.form import ReportForm
from rocviz.pages.reports import Report

report, report_form = Report, ReportForm

__all__ = ["report", "report_form"]
