// node server.js PORT [FOLDER]: boardgame.io on loopback, on FlatFile if it is given a folder.
const { Server, FlatFile } = require("boardgame.io/server");
const { game } = require("./game");

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;

// `port` goes to Node's `listen` as it is, which is the only way to name a host.
Server({ games: [game], db, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
