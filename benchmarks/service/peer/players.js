// node players.js PORT: reads "lay MATCHES", "play CLIENTS" and "leave", and answers each with a
// line of JSON. Both seats follow on a WebSocket, and a move waits until both have heard the last.
const readline = require("node:readline");
const { io } = require("socket.io-client");
const { game, COLOURS, openAreas, inBag } = require("./game");

const url = `http://127.0.0.1:${process.argv[2]}`;
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const sent = { method: "POST", headers, body: JSON.stringify(body) };
  const answer = await fetch(`${url}/games/${game.name}/${path}`, sent);
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

function heard(socket, name) {
  return new Promise((resolve, reject) => {
    // A move that is refused gets no answer.
    const timer = setTimeout(() => reject(new Error(`No ${name} came.`)), 60_000);
    socket.once(name, (matchID, message) => {
      clearTimeout(timer);
      resolve(message);
    });
  });
}

async function lay() {
  const { matchID } = await post("create", { numPlayers: 2 });
  const table = { matchID, seats: [] };
  for (const playerID of ["0", "1"]) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: `Player ${playerID}` });
    const credentials = joined.playerCredentials;
    const socket = io(`${url}/${game.name}`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, playerID, credentials, 2);
    table.state = (await heard(socket, "sync")).state;
    table.seats.push({ socket, credentials });
  }
  return table;
}

function choose(G, playerID) {
  const fromHand = G.hands[COLOURS[playerID]].small && (!inBag(G).length || Math.random() < 0.5);
  return G.drawn.length || fromHand ? ["place", [pick(openAreas(G))]] : ["draw", []];
}

async function play({ matchID, seats, state }, totals) {
  while (!state.ctx.gameover) {
    const playerID = state.ctx.currentPlayer;
    const { socket, credentials } = seats[playerID];
    const [type, args] = choose(state.G, playerID);
    const move = { type: "MAKE_MOVE", payload: { type, args, playerID, credentials } };
    const before = state._stateID;
    socket.emit("update", move, before, matchID, playerID);
    [state] = await Promise.all(seats.map((seat) => heard(seat.socket, "update")));
    if (state._stateID !== before + 1) throw new Error("A move was not made.");
    totals.actions++;
    totals.bytes += JSON.stringify(state).length;
  }
}

async function main() {
  let tables = [];
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [verb, count] = line.split(" ");
    const several = (task) => Promise.all(Array.from({ length: Number(count) }, task));
    const totals = { actions: 0, bytes: 0 };
    if (verb === "lay") tables = await several(lay);
    if (verb === "play") {
      const waiting = [...tables];
      await several(async () => {
        while (waiting.length) await play(waiting.pop(), totals);
      });
    }
    if (verb === "leave") for (const { seats } of tables) seats.forEach((s) => s.socket.close());
    console.log(JSON.stringify(totals));
  }
  process.exit();
}

main();
