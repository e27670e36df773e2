#!/bin/sh
# A Swiss tournament of five bots, to its standings, with curl. Outside open mode, set PARLOUR_KEY.
set -eu
URL=${PARLOUR_URL:-http://127.0.0.1:8000}

parlour() { curl -sS --fail-with-body ${PARLOUR_KEY:+-H "Authorization: Bearer $PARLOUR_KEY"} "$@"; }

created=$(parlour "$URL/v1/tournaments" \
  -d '{"name": "Teatime Open", "game": "macaryoshka", "system": "swiss", "rounds": 3}')
TOURNAMENT="$URL/v1/tournaments/$(echo "$created" | cut -d'"' -f4)"

for level in easy easy easy medium medium; do
  parlour "$TOURNAMENT/entrants" -d "{\"bot\": \"$level\"}"
done
parlour -X POST "$TOURNAMENT/start" > /dev/null

while parlour "$TOURNAMENT" | grep -q '"status":"active"'; do
  sleep 1
done
parlour "$TOURNAMENT?format=text"
