"""The workflows of the OpenAI Agents SDK peer."""

from datetime import timedelta

from temporalio import workflow

with workflow.unsafe.imports_passed_through():
    from agents import Agent, Runner, Tool, function_tool

    from harness import CHIEF, ROLES, instructions


async def step(name: str, *args: str) -> str:
    """Run a short database step as a local activity, which is the fastest way."""
    timeout = timedelta(seconds=30)
    return str(
        await workflow.execute_local_activity(
            name, args=args, start_to_close_timeout=timeout
        )
    )


async def view(text: str) -> str:
    """Answers from the catalog's counts, share rates, gaps and dates."""
    return await step("read", "view", text)


async def search(text: str) -> str:
    """Ids and titles of the nearest cards."""
    return await step("read", "search", text)


async def draft(text: str) -> str:
    """The open gaps, with what performs in each."""
    return await step("read", "draft", text)


async def save(text: str) -> str:
    """Stores briefs for approval."""
    return await step("save", text)


async def explore(text: str) -> str:
    """Looks at the cards themselves, for what they say or show."""
    return str(await workflow.execute_child_workflow(Explore.run, text))


TOOLS: dict[str, list[Tool]] = {
    "analyst": [function_tool(view)],
    "explorer": [function_tool(search)],
    "commissioner": [function_tool(draft), function_tool(save)],
}
EXPLORE = function_tool(explore)


@workflow.defn
class Explore:
    """One child of the fan-out: a database step and a model call."""

    @workflow.run
    async def run(self, text: str) -> str:
        """Return a finding."""
        agent = Agent(
            "explorer", instructions=instructions("explorer"), model="instant"
        )
        return str((await Runner.run(agent, await search(text))).final_output)


@workflow.defn
class Ask:
    """One question, put to one design."""

    @workflow.run
    async def run(self, design: str, model: str, question: str) -> str:
        """Return the answer."""
        chief = Agent("chief", instructions=CHIEF, model=model)
        if design == "single":
            chief.tools = [t for own in TOOLS.values() for t in own]
        elif design == "supervisor":
            # A handoff spares the supervisor a second call.
            chief.handoffs = [
                Agent(
                    role,
                    handoff_description=ROLES[role],
                    instructions=instructions(role),
                    tools=own,
                    model=model,
                )
                for role, own in TOOLS.items()
            ]
        else:
            question += "\n" + await view(question)
            chief.tools = [EXPLORE] if design == "fanout" else []
        return str((await Runner.run(chief, question)).final_output)
