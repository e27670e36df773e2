// Reads each line of cases.tsv as its schema's type, and writes it out again.
const parlour = require("./built/typescript");

for (const line of require("fs").readFileSync("cases.tsv", "utf8").trim().split("\n")) {
  const [name, text] = line.split("\t");
  const value = parlour[`${name}FromJSON`](JSON.parse(text));
  console.log(JSON.stringify(parlour[`${name}ToJSON`](value)));
}
