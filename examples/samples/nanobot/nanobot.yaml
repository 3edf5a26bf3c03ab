# A help desk. Its agents are the files in agents/.
extends: ./shared/team.yaml

publish:
  name: Help desk
  version: "1.2"

mcpServers:
  handbook:
    command: handbook-server
    args: [--index, ./index]
    source: servers/handbook

profiles:
  local:
    llmProviders:
      gateway:
        baseURL: http://localhost:4000/v1
    mcpServers:
      handbook:
        args: [--verbose]
