# A developer's Hermes home. Only what differs from the defaults is written.
_config_version: 33

model:
  default: anthropic/claude-sonnet-4
  provider: openrouter

fallback_providers:
  - provider: workstation
    model: qwen3-32b

providers:
  workstation:
    api: http://localhost:8000/v1
    context_length: 32_768

toolsets: [hermes-cli, web]

agent:
  max_turns: 150
  reasoning_effort: medium

# Subagents and side tasks use a cheaper model.
delegation:
  model: google/gemini-2.5-flash
  max_concurrent_children: 4

auxiliary:
  vision: &cheap
    provider: openrouter
    model: google/gemini-2.5-flash
  compression:
    <<: *cheap
    timeout: 240

terminal:
  backend: docker
  docker_volumes: ["./project:/workspace"]

approvals:
  mode: manual

display:
  tool_progress: off

mcp_servers:
  tracker:
    url: https://tracker.example/mcp
    headers:
      Authorization: Bearer ${TRACKER_TOKEN}

platforms:
  telegram:
    enabled: true
    token: ${TELEGRAM_BOT_TOKEN}
