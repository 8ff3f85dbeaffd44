# `sutradhar work` with the Codex CLI in all three roles. Copy this into sutradhar.yaml.
# It was written from the program's documented options and has not been run against it.
#
# With --json, Codex prints one event a line, and its last message is the reply.
agents:
  orchestrator: &reader
    command: [codex, exec, --json, --output-schema, "{schema_file}"]
    read_only_args: [--sandbox, read-only]
    resume_args: [resume, "{session}", "-"]
    env: [CODEX_API_KEY, CODEX_HOME]
    input: text
    reply_path: item.text
    session_path: thread_id

  reviewer: *reader

  worker:
    command: [codex, exec, --json, --output-schema, "{schema_file}", --sandbox, workspace-write]
    resume_args: [resume, "{session}", "-"]
    env: [CODEX_API_KEY, CODEX_HOME]
    input: text
    reply_path: item.text
    session_path: thread_id
