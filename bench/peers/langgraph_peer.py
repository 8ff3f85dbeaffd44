"""LangGraph with its Postgres checkpointer."""

import asyncio
import functools
import uuid
from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents import create_agent
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool, StructuredTool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from harness import CHIEF, ROLES, Catalog, Job, Trial, instructions, run_trials

# The type parameters are LangGraph's own state and context.
Agent = Runnable[Any, Any]


def tool(
    name: str, about: str, run: Callable[[str], Awaitable[str]], direct: bool = False
) -> BaseTool:
    """Make a tool of one text argument."""

    async def call(text: str) -> str:
        return await run(text)

    return StructuredTool.from_function(
        coroutine=call, name=name, description=about, return_direct=direct
    )


async def answer(agent: Agent, question: str, thread: str | None = None) -> str:
    """Run an agent. Without a thread it checkpoints under its caller's."""
    state = await agent.ainvoke(
        {"messages": [("user", question)]},
        {"configurable": {"thread_id": thread}} if thread else None,
    )
    return str(state["messages"][-1].content)


def build(job: Job, catalog: Catalog, saver: AsyncPostgresSaver, trial: Trial) -> Agent:
    """Return the top agent of a design."""
    model = ChatOpenAI(
        model=trial.model, base_url=job.model_url, api_key=lambda: "none"
    )

    def reader(name: str, about: str) -> BaseTool:
        return tool(name, about, functools.partial(catalog.read, name))

    tools = {
        "analyst": [reader("view", ROLES["analyst"])],
        "explorer": [reader("search", "Ids and titles of the nearest cards.")],
        "commissioner": [
            reader("draft", "The open gaps, with what performs in each."),
            tool("save", "Stores briefs for approval.", catalog.save),
        ],
    }
    chosen: list[BaseTool] = []
    if trial.design == "single":
        chosen = [t for own in tools.values() for t in own]
    elif trial.design == "supervisor":
        for role, own in tools.items():
            specialist = create_agent(model, own, system_prompt=instructions(role))
            # return_direct spares the supervisor a second call.
            run = functools.partial(answer, specialist)
            chosen.append(tool(role, ROLES[role], run, direct=True))
    elif trial.design == "fanout":
        explorer = create_agent(model, [], system_prompt=instructions("explorer"))

        async def explore(text: str) -> str:
            return await answer(explorer, await catalog.read("search", text))

        chosen = [tool("explore", ROLES["explorer"], explore)]
    return create_agent(model, chosen, system_prompt=CHIEF, checkpointer=saver)


async def main() -> None:
    """Run the job on stdin."""
    job = Job.read()
    options = {"autocommit": True, "row_factory": dict_row}
    async with (
        AsyncConnectionPool(job.database_url, max_size=12, open=False) as pool,
        AsyncConnectionPool[AsyncConnection[DictRow]](
            job.database_url, max_size=12, kwargs=options, open=False
        ) as checkpoints,
    ):
        catalog, saver = Catalog(pool), AsyncPostgresSaver(checkpoints)
        await saver.setup()
        agents = {
            (t.design, t.model): build(job, catalog, saver, t) for t in job.trials
        }

        async def ask(trial: Trial, question: str) -> str:
            if trial.design in ("hit", "fanout"):
                question += "\n" + await catalog.read("view", question)
            agent = agents[trial.design, trial.model]
            return await answer(agent, question, str(uuid.uuid4()))

        await run_trials(job, ask)


if __name__ == "__main__":
    asyncio.run(main())
