// The games that the page can draw. Each gives:
//   title, cover()             its name and its picture
//   settings(context)          the options to offer for a new match
//   open(feed)                 an object whose draw(table, panel) is the playing area
//   rules(table)               how to play this match, as texts of one paragraph a line
//   controls(table)            optionally, more controls to put beside those of every match
//   tell(event, name, table)   an event in words, or nothing
//   reason(result, table), columns(result)

import macaryoshka from "./macaryoshka/game.js";
import mamie from "./mamie/game.js";

export const GAMES = { macaryoshka, "mamie-moule-maki": mamie };
