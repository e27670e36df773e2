#!/bin/sh
# A whole Mamie Moule Maki match between three people, with curl: the rules' example slate, a
# challenge, a tie, the final and the vote on creativity. The sandbox fixes the letters and cards.
set -eu
URL=${PARLOUR_URL:-http://127.0.0.1:8000}
CARD='["Une personne", "Au bord de la mer", "Un plat", "Un souci de santé",
       "Pour se détendre", "Un véhicule", "Une humeur", "Dans un tiroir"]'

created=$(curl -sS --fail-with-body "$URL/v1/matches" -d '{
  "game": "mamie-moule-maki",
  "options": {"deck": "fr", "rounds": 2, "deliberation": "all_at_once"},
  "seats": [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}],
  "sandbox": {"clock": "manual", "letters": ["M", "P", "C"], "cards": ['"$CARD, $CARD, $CARD"']}
}')
MATCH="$URL/v1/matches/$(echo "$created" | cut -d'"' -f4)"
set -- $(echo "$created" | grep -o 'seat_[a-z0-9]\{32\}')
ADA=$1 BO=$2 CY=$3

act() {
  answer=$(curl -sS --fail-with-body "$MATCH/actions" -H "Authorization: Bearer $1" -d "$2") ||
    { echo "$answer" >&2; exit 1; }
}
# Nobody has anything more to say: let the time run out.
wait_out() { curl -sSf -o /dev/null "$MATCH/clock" -d "{\"advance\": $1}"; }
# A worker settles each tie. Meanwhile the match is `resolving`.
await_worker() {
  while view=$(curl -sSf "$MATCH") && echo "$view" | grep -q '"status":"resolving"'; do
    version=$(echo "$view" | sed 's/.*"version":\([0-9]*\).*/\1/')
    curl -sSf -o /dev/null "$MATCH?after=$version&wait=30"
  done
}

echo "Round 1, with M. Ada has four answers of her own and shares three."
act "$ADA" '{"type": "start_round"}'
act "$ADA" '{"type": "write", "answers":
  ["MAMIE", "MOULE", "MAKI", "MYCOSE", "MASSAGE", "MOTO", "MITIGÉE", null]}'
act "$BO" '{"type": "write", "answers": {"1": "Mamie", "2": "Moules", "6": "Mammouth"}}'
act "$CY" '{"type": "write", "answers": {"3": "maki"}}'
wait_out 120

echo "Cy challenges Bo's mammoth. Bo defends it, and loses the vote."
act "$CY" '{"type": "challenge", "entry": "r1c6e2", "text": "Ce n’est pas un véhicule."}'
act "$BO" '{"type": "defend", "entry": "r1c6e2", "text": "Ça se monte !"}'
act "$CY" '{"type": "vote", "entry": "r1c6e2", "accept": false}'
act "$ADA" '{"type": "vote", "entry": "r1c6e2", "accept": false}'
wait_out 30
echo "Points: $(curl -sSf "$MATCH/events" | grep -o '"round_closed"[^]]*]' | cut -d: -f3)"

echo "Round 2, with P. Bo wins it, and is level with Ada."
act "$BO" '{"type": "start_round"}'
act "$BO" '{"type": "write", "answers": {"1": "Papi", "3": "Pizza"}}'
wait_out 150
await_worker

echo "The final, with C. They score the same, so Cy says who was more creative."
act "$CY" '{"type": "start_round"}'
act "$ADA" '{"type": "write", "answers": {"6": "Catapulte"}}'
act "$BO" '{"type": "write", "answers": {"6": "Camion"}}'
wait_out 150
await_worker
act "$CY" '{"type": "vote_creative", "seat": 0}'
await_worker

curl -sSf "$MATCH?format=text"
curl -sSf "$MATCH" | grep -o '"result":{"winners":[^]]*],"reason":"[a-z_]*"'
