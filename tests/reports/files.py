"""Each export as the bytes of its whole file."""

from bot.reports import exports, html_report, markdown_report


def as_json(log):
    return "".join(exports.as_json(log)).encode()


def as_csv(log):
    return "".join(exports.as_csv(log)).encode()


def as_markdown(log):
    return "".join(markdown_report.report(log)).encode()


def as_html(log):
    return "".join(html_report.report(log)).encode()
