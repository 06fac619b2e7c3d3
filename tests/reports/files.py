"""Each export as the bytes of its whole file."""

from bot.reports import exports


def as_json(log):
    return "".join(exports.as_json(log)).encode()


def as_csv(log):
    return "".join(exports.as_csv(log)).encode()


def as_markdown(log):
    return "".join(exports.as_markdown(log)).encode()
