# Questions and house rules that every game shares. A game's own are in its own file.
language: en

intents:
  about_games:
    data:
      - sentences: ["what games (are there|can we play)"]
  about_host:
    data:
      - sentences: ["who are you", "are you (recording|listening)"]
  who_is_playing:
    data:
      - sentences: ["(who's|who is) playing"]
  how_many_players:
    data:
      - sentences: ["how many [people] can play"]
  rounds:
    data:
      - sentences: ["how many rounds [are there|are left]", "(which|what) round is (it|this)"]
  set_rounds:
    data:
      - sentences: ["[let's] play {number} (rounds|round)", "{number} rounds"]
  own_entries:
    data:
      - sentences: ["[let's|we'll] (write|use) our own (words|couples)"]
  stock_entries:
    data:
      - sentences: ["use your (words|couples)"]
  easy_for_all:
    data:
      - sentences: ["easy words for (everyone|everybody|all of us)"]
  usual_for_all:
    data:
      - sentences: ["(normal|usual) words for (everyone|everybody|all of us)", "(normal|usual) couples"]
