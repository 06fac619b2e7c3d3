import ssl
from contextlib import closing

import aiohttp
import pytest

from bot.chat.client import Faithkeeper, serve
from bot.refusal import Refusal
from bot.storage.database import Storage


async def test_a_certificate_error_is_not_blamed_on_the_network(tmp_path, monkeypatch):
    async def start(self, token):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError("no local issuer"))

    monkeypatch.setattr(Faithkeeper, "start", start)
    with closing(Storage(tmp_path / "games.db")) as storage, pytest.raises(Refusal, match="Install Certificates"):
        await serve(storage, "token")
