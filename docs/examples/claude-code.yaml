# `sutradhar work` with Claude Code in all three roles. Copy this into sutradhar.yaml.
# It was written from the program's documented options and has not been run against it.
#
# --setting-sources user and --strict-mcp-config keep the repository's own hooks and
# MCP servers from starting.
agents:
  orchestrator: &reader
    command: [claude, --print, --output-format, json, --json-schema, "{schema}",
              --setting-sources, user, --strict-mcp-config]
    read_only_args: [--tools, "Read,Grep,Glob"]
    resume_args: [--resume, "{session}"]
    env: [ANTHROPIC_API_KEY]
    input: text
    reply_path: structured_output
    session_path: session_id

  reviewer: *reader

  worker:
    # Name your own checks in --allowedTools; nobody is there to approve any other command.
    command: [claude, --print, --output-format, json, --json-schema, "{schema}",
              --setting-sources, user, --strict-mcp-config,
              --permission-mode, acceptEdits, --allowedTools, "Bash(make test)"]
    resume_args: [--resume, "{session}"]
    env: [ANTHROPIC_API_KEY]
    input: text
    reply_path: structured_output
    session_path: session_id
