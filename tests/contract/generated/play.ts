// Plays both games to the end through a generated client, and prints each match's id.
import * as parlour from "./typescript";

declare const process: { env: Record<string, string> };

const settings = new parlour.Configuration({
  basePath: process.env.URL,
  accessToken: process.env.APP_KEY,
});
const matches = new parlour.MatchesApi(settings);
const seats: parlour.SeatRequest[] = [{ name: "Ada" }, { bot: "easy" }];

function choose(match: parlour.Match): parlour.Action | undefined {
  if (match.game === "macaryoshka") return match.legalActions[0];
  const { phase, slate, letter, votes } = match.state!;
  if (phase === "inspiration" && slate && !slate[0]) {
    return { type: "write", changes: { "1": `${letter}ello` } };
  }
  return match.legalActions.find(
    ({ type }) =>
      ["start_round", "lock", "pass"].includes(type) ||
      (type === "vote" && votes[0].yourBallot === null) ||
      (type === "defend" && !votes[0].defences.length),
  );
}

// The bot may have closed a vote or a category since the view was read.
async function unlessStale(error: parlour.ResponseError) {
  const problem = parlour.ProblemFromJSON(await error.response.json());
  if (problem.code !== "stale_action") throw new Error(problem.detail);
}

async function play(newMatch: parlour.NewMatch) {
  const asAda = { matchId: (await matches.createMatch({ newMatch })).id, parlourSeat: 0 };
  let match = await matches.getMatch(asAda);
  while (!match.result) {
    const action = choose(match);
    if (action) await matches.takeAction({ ...asAda, action }).catch(unlessStale);
    match = await matches.getMatch({ ...asAda, after: match.version, wait: 30 });
  }
  const last = (await new parlour.EventsApi(settings).listEvents(asAda))?.events.at(-1);
  if (last?.type === "match_finished") console.log(match.id, last.result.ranks![0]);
}

play({ game: "macaryoshka", seats }).then(() =>
  play({ game: "mamie-moule-maki", seats, options: { rounds: 1, firstAtRandom: true } }),
);
