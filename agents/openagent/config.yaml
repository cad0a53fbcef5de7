# openagent is held to every rule. It promises to ask in words, so a granted permission prompt is not enough.
approval: text
