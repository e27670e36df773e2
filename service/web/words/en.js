// The page's words in English. Every language has the same files and keys.

import community from "./en/community.js";
import macaryoshka from "./en/macaryoshka.js";
import mamie from "./en/mamie.js";
import match from "./en/match.js";
import site from "./en/site.js";

export default { ...site, ...community, ...match, ...macaryoshka, ...mamie };
