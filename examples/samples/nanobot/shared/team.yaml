# What every bot of the team starts from.
llmProviders:
  gateway:
    dialect: OpenAIChatCompletions
    baseURL: https://llm.example.com/v1
    apiKey: ${GATEWAY_KEY}

env:
  GATEWAY_KEY: The team's key for the model gateway
  REGION:
    description: Where the tickets are stored
    options: eu, us
    default: eu
    optional: true
    sensitive: false

mcpServers:
  tickets:
    url: https://tickets.example.com/mcp
    headers:
      Authorization: Bearer sample-token

hooks:
  session: tickets/open_audit_log
