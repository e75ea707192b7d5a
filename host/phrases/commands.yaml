# What may follow "game master" in any game.
language: en

intents:
  repeat:
    data:
      - sentences:
          - "repeat [that|it|the question]"
          - "(say [that|it] again|again|come again|pardon|what did you say|what was that)"
  score:
    data:
      - sentences:
          - "[the] (score|scores)"
          - "(what's|what is|what are|tell us|tell me|give us|read|say) the (score|scores)"
          - "(who's|who is) (winning|ahead|in the lead)"
  whose_turn:
    data:
      - sentences:
          - "whose (turn|go) [is it]"
          - "(who's|who is) (turn|next|up) [is it]"
  help:
    data:
      - sentences:
          - "help [me|us]"
          - "(what can (I|we) say|what do (I|we) (do|say)|(I|we) need help)"
  rules:
    data:
      - sentences:
          - "[the] rules"
          - "(what are|explain|tell us|tell me|read) the rules"
          - "how do (we|you|I) play"
  quit:
    data:
      - sentences:
          - "(quit|exit) [the game]"
          - "(stop playing|goodbye|good night|(I|we) want to (quit|stop)|let's (quit|stop)|save and quit)"
  pause:
    data:
      - sentences:
          - "pause [the game|the clock]"
          - "(stop [the clock]|time out|take a break)"
  wait:
    data:
      - sentences:
          - "(hang on|hold on|wait) [a (minute|moment|second)]"
  carry_on:
    data:
      - sentences:
          - "[let's] (carry on|continue|resume|unpause|keep going|play on) [the game|playing]"
          - "we're back"
  undo:
    data:
      - sentences:
          - "undo [that|it|the last (move|turn)]"
          - "(take (that|it) back|go back)"
          - "and do"  # how a lone "undo" is often transcribed
  skip:
    data:
      - sentences:
          - "skip {player}"
          - "skip {player}'s (turn|go)"
          - "skip [me|(this|my|the|a) (turn|go|player)]"
  leave:
    data:
      - sentences:
          - "{player} (is leaving|has left|has to (go|leave)|is going home|is out|isn't playing|is not playing)"
          - "{player}'s leaving"
          - "remove {player}"
  award:
    data:
      - sentences:
          - "(give|award) {player} ({number} (points|point)|a point)"
          - "[give|award|add] ({number} (points|point)|a point) (to|for) {player}"
  dock:
    data:
      - sentences:
          - "(take [away]|remove|subtract|deduct) ({number} (points|point)|a point) [away] (from|off) {player}"
          - "(give {player} minus|dock {player}) {number} (points|point)"
  last_round:
    data:
      - sentences:
          - "[this is the|make this the|make it the] (last|final) round"
  add_player:
    data:
      - sentences:
          - "add [a] [new] player"
      - sentences:
          - "add [[a] [new] player [called|named]] {text}"
          - "{text} (is joining|wants to (join|play)) [us|the game]"
          - "{text} is back [in]"
  end_game:
    data:
      - sentences:
          - "(end|finish) the game"
  change_game:
    data:
      - sentences:
          - "(change|switch) [the] (game|games)"
          - "[let's] play (something else|another game|a different game|the other game)"
  slower:
    data:
      - sentences:
          - "[speak|talk|read|go] [a bit|a little] (slower|more slowly)"
          - "slow down"
  faster:
    data:
      - sentences:
          - "[speak|talk|read|go] [a bit|a little] (faster|quicker)"
          - "speed up"
  louder:
    data:
      - sentences:
          - "[speak|talk] [a bit|a little] louder"
          - "(speak up|volume up|turn it up)"
  quieter:
    data:
      - sentences:
          - "[speak|talk] [a bit|a little] (quieter|softer|more quietly)"
          - "(volume down|turn it down)"
  change_voice:
    data:
      - sentences:
          - "(change|switch) [your|the] voice"
          - "[use|try] (another|a different|a better|a nicer|your other) voice"
  quiet_host:
    data:
      - sentences:
          - "(just|only) the facts"
          - "[be a] quiet host"
          - "no [more] (jokes|commentary)"
  lively_host:
    data:
      - sentences:
          - "(be lively [again]|[be a] lively host|bring back the jokes)"
  use_phones:
    data:
      - sentences:
          - "[let's] use [our|the] phones"
          - "show the [QR] code"
  new_phone:
    data:
      - sentences:
          - "{player} (has|needs) a new phone"
          - "give {player}'s seat to a new phone"
          - "new phone for {player}"
  pronounce:
    data:
      - sentences:
          - "{player} is (pronounced|said) {text}"
          - "(pronounce|say) {player} as {text}"
