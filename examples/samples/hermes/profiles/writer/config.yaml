# A profile last saved by an old release. It migrates as it loads.
_config_version: 11

model: mistral-large
max_turns: 30 # drafts are short

custom_providers:
  # The machine under the desk.
  - name: Study Box (GPU)
    base_url: http://localhost:8080/v1
    api_key: no-key-required
    model: mistral-large

compression:
  threshold: 0.7
  summary_model: mistral-small # good enough for summaries

memory:
  write_mode: approve
