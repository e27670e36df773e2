# A copy of service/launcher/start_redis.sh. A test keeps the two the same.
apiVersion: v1
kind: ConfigMap
metadata:
  name: parlour-start-redis
data:
  start_redis.sh: |
    #!/bin/sh
    # Start Redis, after taking a torn last write off its append-only file.
    # Run it in Redis's data folder:  sh start_redis.sh redis-server [ARGUMENTS]
    #
    # Left to itself, Redis may keep the first half of a transaction that a crash cut short, and apply
    # it at a later start; and it refuses a file that ends in zeros. Other damage is never cut.
    set -eu
    export LC_ALL=C

    say() {
      printf '{"time":"%s","level":"warning","message":"%s","request_id":null}\n' \
        "$(date -u +%Y-%m-%dT%H:%M:%S.000Z)" "$1" >&2
    }

    # Whether the input is the beginning of one write, followed by nothing but zeros.
    is_torn() {
      od -An -v -tu1 | awk '
        function take(byte) {
          if (left) {
            if (--left < 2 && byte != (left ? 13 : 10)) exit 1
          } else if (byte == 10) {
            if (line ~ /^[$]/) left = substr(line, 2) + 2
            line = ""
          } else {
            line = line sprintf("%c", byte ? byte : 63)
            if (line !~ /^[*$][0-9]*\r?$/) exit 1
          }
        }
        { for (i = 1; i <= NF; i++) if ($i == 0) zeros++; else { for (; zeros; zeros--) take(0); take($i) } }'
    }

    server=$(command -v "$1")
    check=${server%-server}-check-aof
    manifest=appendonlydir/appendonly.aof.manifest
    if [ ! -f "$manifest" ]; then
      exec "$@"
    elif [ ! -x "$check" ]; then
      say "The append-only file is unchecked, since there is no ${check##*/} beside the server."
      exec "$@"
    fi

    file=appendonlydir/$(awk '/ type i/ { name = $2 } END { print name }' "$manifest")
    if [ -f "$file" ] && ! "$check" "$file" >/dev/null 2>&1; then
      sound=$("$check" "$file" 2>&1 | tr -d '\000' | sed -n 's/.*ok_up_to=\([0-9]*\).*/\1/p')
      rest() { tail -c "+$((sound + 1))" "$file"; }
      # A wrong length could make whole transactions look like the inside of one argument.
      has_exec() { rest | tr '\000\r\n' 'ZRN' | grep -qF 'RN$4RNEXECRN'; }
      if [ -n "$sound" ] && ! has_exec && rest | is_torn; then
        cp "$file" before-repair.aof
        dd if=/dev/null of="$file" bs=1 seek="$sound" 2>/dev/null
        say "Cut a torn write, never acknowledged, from byte $sound of $file. before-repair.aof is a copy."
      else
        say "$file is damaged after byte ${sound:-0}, and not only in its last write. Nothing was cut."
      fi
    fi
    exec "$@" --aof-load-truncated no
