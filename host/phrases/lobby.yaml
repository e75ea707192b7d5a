# Getting a game started.
language: en

intents:
  names:
    data:
      - sentences: ["{text}"]
      - sentences: ["[let's] (start|begin) (again|over)"]
        slots: {text: start again}
  everyone:
    data:
      - sentences:
          - "(that's|that is) (everyone|everybody|all|it|all of us|the lot)"
          - "(nobody|no one) [else]"
          - "([it's] (just|only) me|(I'm|I am) [playing] (alone|on my own|by myself))"
          - "(no|no more|done|we're done|we're all here|[we're] ready|let's (play|start|go))"
  play_any:
    data:
      - sentences:
          - "you (choose|pick|decide) [one|for us]"
          - "(surprise (us|me)|your choice|[it's] up to you|either [one]|whichever|(I|we) don't mind)"
  practice:
    data:
      - sentences:
          - "[let's] (practice|practise) [first]"
          - "[let's (have|do)|(can|could) (I|we) (have|do)|(I|we) (want|need)|give (me|us)] [a] practice (turn|round|go|run) [first]"
  ready:
    data:
      - sentences:
          - "[we're|we are|I'm|I am] [all] (ready|done|finished|set|through) [to (play|go|start)]"
          - "(let's (play|start|go|begin)|start [the game]|begin|go ahead|got it|I've (looked|seen it)|that's (all|it))"
  will_type:
    data:
      - sentences:
          - "{player} (will type|is typing|wants to type)"
          - "(I'm|this is) {player}"
