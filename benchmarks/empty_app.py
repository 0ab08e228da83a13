"""The baseline for requests: an empty FastAPI route, on uvicorn as the service sets it up."""

import sys

import uvicorn
from fastapi import FastAPI

from blackjack_service.cli.commands.serve import options, tune_interpreter
from blackjack_service.settings import Settings

app = FastAPI()


@app.post("/games")
async def empty() -> None:
    pass


if __name__ == "__main__":
    tune_interpreter()
    uvicorn.run(app, port=int(sys.argv[1]), **options(Settings()))
