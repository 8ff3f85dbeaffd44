"""The OpenAI Agents SDK on Temporal's Python SDK."""

import asyncio
import uuid

from agents import OpenAIProvider, set_trace_processors
from openai import AsyncOpenAI
from psycopg_pool import AsyncConnectionPool
from temporalio import activity
from temporalio.client import Client
from temporalio.common import RetryPolicy
from temporalio.openai_agents import ModelActivityParameters, OpenAIAgentsPlugin
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from harness import Catalog, Job, Trial, run_trials
from temporal_workflows import Ask, Explore


async def main() -> None:
    """Run the job on stdin."""
    job, queue = Job.read(), f"peer-{uuid.uuid4()}"
    set_trace_processors([])
    provider = OpenAIProvider(
        openai_client=AsyncOpenAI(base_url=job.model_url, api_key="none"),
        use_responses=False,
    )
    once = ModelActivityParameters(retry_policy=RetryPolicy(maximum_attempts=1))
    client = await Client.connect(
        job.temporal_address, plugins=[OpenAIAgentsPlugin(once, provider)]
    )

    async def ask(trial: Trial, question: str) -> str:
        return str(
            await client.execute_workflow(
                Ask.run,
                args=[trial.design, trial.model, question],
                id=str(uuid.uuid4()),
                task_queue=queue,
                request_eager_start=True,
            )
        )

    async with AsyncConnectionPool(job.database_url, max_size=12, open=False) as pool:
        catalog = Catalog(pool)

        async def read(tool: str, question: str) -> str:
            return await catalog.read(tool, question)

        async def save(briefs: str) -> str:
            return await catalog.save(briefs)

        async with Worker(
            client,
            task_queue=queue,
            workflows=[Ask, Explore],
            activities=[activity.defn(read), activity.defn(save)],
            workflow_runner=UnsandboxedWorkflowRunner(),  # the sandbox only costs time
        ):
            await run_trials(job, ask)


if __name__ == "__main__":
    asyncio.run(main())
