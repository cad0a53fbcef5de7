# Defaults for every agent. An agent's own config.yaml is laid over them.
workspace: agents/shared/workspace
publish:
  conversations: true # they hold nothing but the sample project
