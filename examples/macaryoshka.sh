#!/bin/sh
# A whole Macaryoshka match against a bot, with curl. Ada always takes her first legal action.
set -eu
URL=${PARLOUR_URL:-http://127.0.0.1:8000}

created=$(curl -sS --fail-with-body "$URL/v1/matches" \
  -d '{"game": "macaryoshka", "seats": [{"name": "Ada"}, {"bot": "easy"}]}')
MATCH="$URL/v1/matches/$(echo "$created" | cut -d'"' -f4)"
TOKEN=$(echo "$created" | grep -o 'seat_[a-z0-9]\{32\}')

ada() { curl -sS --fail-with-body -H "Authorization: Bearer $TOKEN" "$@"; }

view=$(ada "$MATCH")
until echo "$view" | grep -q '"status":"finished"'; do
  action=$(echo "$view" | sed -n 's/.*"legal_actions":\[\({[^}]*}\).*/\1/p')
  if [ -n "$action" ]; then
    echo "Ada: $action"
    view=$(ada "$MATCH/actions" -d "$action")
  else
    # A long-poll: it answers as soon as the match is past the version that we have.
    version=$(echo "$view" | sed 's/.*"version":\([0-9]*\).*/\1/')
    view=$(ada "$MATCH?after=$version&wait=30")
  fi
done

ada "$MATCH?format=text"
