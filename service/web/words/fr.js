// The page's words in French. Every language has the same files and keys.

import community from "./fr/community.js";
import macaryoshka from "./fr/macaryoshka.js";
import mamie from "./fr/mamie.js";
import match from "./fr/match.js";
import site from "./fr/site.js";

export default { ...site, ...community, ...match, ...macaryoshka, ...mamie };
