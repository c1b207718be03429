"""Requests that arrive while the database is busy share its next statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class Batches(Generic[Request, Answer]):
    def __init__(
        self, answer_all: Callable[[list[Request]], Awaitable[Sequence[Answer]]], most: int
    ) -> None:
        self._answer_all, self._most = answer_all, most
        self._waiting: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._worker: asyncio.Task[None] | None = None

    def ask(self, request: Request) -> asyncio.Future[Answer]:
        """Requests are carried out in order, even if nobody waits for the answer any longer."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return answer

    async def finish(self) -> None:
        if self._worker is not None:
            await self._worker

    async def _work(self) -> None:
        while batch := self._waiting[: self._most]:
            del self._waiting[: self._most]
            try:
                answers = await self._answer_all([request for request, _ in batch])
            except Exception as error:
                for _, future in batch:
                    if not future.cancelled():
                        future.set_exception(error)
                continue
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)
