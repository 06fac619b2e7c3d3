"""Discord's time, which decides whether an interaction can still be answered. The host's clock may be wrong."""

from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from discord.utils import snowflake_time, utcnow

_QUICK_ANSWER = timedelta(seconds=1)  # a slower one says too little about when its message was made


class DiscordClock:
    def __init__(self) -> None:
        self._ahead_of_host: timedelta | None = None

    def age(self, snowflake: int) -> float:
        """Seconds since Discord made this id."""
        now = utcnow() + (self._ahead_of_host or timedelta())
        return (now - snowflake_time(snowflake)).total_seconds()

    def learn(self, new_message: int | None, asked_at: datetime) -> None:
        """A new message's id holds Discord's time. `asked_at` is the host's time when it was sent."""
        if new_message and utcnow() - asked_at < _QUICK_ANSWER:
            self._ahead_of_host = snowflake_time(new_message) - asked_at

    def http_trace(self) -> aiohttp.TraceConfig:
        """Sets the clock from the Date header of the login, so that even the first interaction can be judged."""

        async def read_date(session: aiohttp.ClientSession, _: object, request: aiohttp.TraceRequestEndParams) -> None:
            if "Date" in request.response.headers:
                whole_seconds = parsedate_to_datetime(request.response.headers["Date"])
                self._ahead_of_host = whole_seconds + timedelta(seconds=0.5) - utcnow()
            session.trace_configs.clear()  # tracing would slow every later request

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(read_date)
        return trace
