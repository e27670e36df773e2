// The games that the page can draw. Each gives, in its game.js:
//   title, cover()             its name and its picture
//   open(feed)                 an object whose draw(table, panel, replay) is the playing area
//   rules(table)               how to play this match, as texts of one paragraph a line
//   controls(table)            optionally, more controls to put beside those of every match
//   review(feed)               optionally, what the replay shows of the server's review
//   tell(event, name, table)   an event in words, or nothing
//   reason(result, table), columns(result)
// And in its settings.js:
//   settings(context)          the options to offer for a new match
//   labels                     for each option, a function that puts its value in words
//   headline(options)          the few that matter most, in words

import macaryoshka from "./macaryoshka/game.js";
import macaryoshkaSettings from "./macaryoshka/settings.js";
import mamie from "./mamie/game.js";
import mamieSettings from "./mamie/settings.js";

export const GAMES = {
  macaryoshka: { ...macaryoshka, ...macaryoshkaSettings },
  "mamie-moule-maki": { ...mamie, ...mamieSettings },
};
