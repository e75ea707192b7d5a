# Answers to "Whose are they?", about a file's couples whose author is not at the table.
language: en

expansion_rules:
  those_couples: "(them|those|these|(the|his|her|their|those) couples)"

intents:
  their_author:
    data:
      - sentences:
          - "(they're|they are|those are|these are|that's|that is|he's|she's|that would be|it's) {player}['s]"
          - "[they] (belong to|are by|are from|are for|go to) {player}"
          - "give <those_couples> to {player}"
          - "{player} (wrote|can have|will take|gets) <those_couples>"
          - "(that's me|it's me|me|mine|they're mine) {player}"
  my_couples:
    data:
      - sentences:
          - "[they're|they are|those are] mine"
          - "[that's|it's] me"
  share_couples:
    data:
      - sentences:
          - "[let's] (share|split|divide|spread) [<those_couples>] [out|up|round|around] [(between|among) (us|us all)]"
          - "[let's] (use|keep) <those_couples> [anyway]"
  leave_couples:
    data:
      - sentences:
          - "[let's] (leave|skip|drop|ignore|forget) <those_couples> [out]"
          - "(leave out|don't use) [<those_couples>]"
