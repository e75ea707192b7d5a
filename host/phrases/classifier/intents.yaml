# What the classifier must know about intents, beside their examples. voice/meaning/manners.py explains each key.

answers: [
  "yes", "no", names, everyone, play_memory, play_couples, play_any, bid, bid_lowest, bid_highest, give_up, ready, ask,
  claim, pass_turn, have_it, has_it, nobody, is_match, no_match, card_number, any_card,
  read_all, cannot_read, hat_empty, more_slips, slip_missed, slip_said, all_said, not_a_slip,
  meant_card, other_half, some_thing, cheer, aside,
]

statements: [
  "yes", "no", everyone, give_up, ready, claim, pass_turn, have_it, has_it, nobody, is_match, no_match, play_memory,
  play_couples,
]

harmless: [
  wait, repeat, help, score, whose_turn, rules, about_memory, about_couples, about_games, about_host, who_is_playing,
  how_many_players, rounds, what_is_it_worth, bid_range, who_reads, how_long, recall_rules, about_distraction,
  words_so_far, how_many_to_write, how_to_write, strikes, cards, ask_rules, asked_so_far, carry_on, who_is_easy,
  best_list,
]

confirmed: [quit, leave, add_player, end_game, change_game, end_round, foul, i_said, did_not_say, new_phone]

settings: [
  set_rounds, distraction_time, distraction_shorter, distraction_longer, no_distraction, recall_time, recall_shorter,
  recall_longer, human_reader, host_reader, random_readers, next_readers, real_hat, no_real_hat, slips_each,
  host_heckles, host_keeps_out, easy_words, usual_words, easy_for_all, usual_for_all, easy_couples, quiet_host,
  lively_host, change_voice,
]

never_overheard: [foul, i_said, did_not_say, new_phone]

softened: {pause: wait}

whole_text: [names, i_said, did_not_say]

moments:
  names:
    stand_ins: {add_player: names, leave: names, ready: everyone, "no": everyone, nobody: everyone}
  names_check:
    stand_ins: {add_player: names, leave: names, everyone: "yes", ready: "yes"}
  offer:
    stand_ins: {rules: "yes", practice: "yes"}
  more:
    stand_ins: {quit: "no", end_game: "no", give_up: "no", carry_on: "yes"}
  bid:
    unlikely: [how_many_to_write, how_to_write, strikes, cards, ask_rules, on_paper, dealt]
  ready:
    unlikely: &memory [
      bid_range, who_reads, recall_rules, about_distraction, words_so_far, distraction_time, distraction_shorter,
      distraction_longer, no_distraction, recall_time, recall_shorter, recall_longer, who_is_easy, best_list,
    ]
    stand_ins: {"yes": ready, everyone: ready, carry_on: ready, give_up: ready}
  paused:
    stand_ins: {carry_on: ready}
  recall:
    stand_ins: {pass_turn: give_up, give_up: ready}  # a human reader is listened to in the same way
    # Whatever else is said without the wake phrase may be a guess at a word.
    overheard: [how_long, words_so_far, recall_rules]
  distraction:
    overheard: []
  ask:
    unlikely: *memory
    stand_ins: {give_up: pass_turn}
  holder:
    unlikely: *memory
    # One player's "no" does not speak for the table.
    stand_ins: {"yes": have_it, "no": chatter, is_match: chatter, no_match: chatter}
  pass_card:
    unlikely: *memory
    stand_ins: {bid: card_number, play_any: any_card}
  match:
    unlikely: *memory
    stand_ins: {"yes": is_match, "no": no_match, claim: is_match}
