// Plays both games to the end through a generated client, and prints each match's id.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	"client/go"
)

var (
	api *parlour.APIClient
	ctx = context.WithValue(context.Background(), parlour.ContextAccessToken, os.Getenv("APP_KEY"))
)

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		refusal, _ := err.(*parlour.GenericOpenAPIError)
		log.Fatal(err, string(refusal.Body()))
	}
	return value
}

func seats() []parlour.SeatRequest {
	ada, bot := parlour.SeatRequest{}, parlour.SeatRequest{}
	ada.SetName("Ada")
	bot.SetBot(parlour.BOTLEVEL_EASY)
	return []parlour.SeatRequest{ada, bot}
}

func view(id string, after int32) *parlour.Match {
	return must(api.MatchesAPI.GetMatch(ctx, id).ParlourSeat(0).After(after).Wait(30).Execute())
}

func act(id string, action parlour.Action) {
	view, answer, err := api.MatchesAPI.TakeAction(ctx, id).ParlourSeat(0).Action(action).Execute()
	// The bot may have closed a vote or a category since the view was read.
	if refusal, ok := err.(*parlour.GenericOpenAPIError); ok {
		if problem, ok := refusal.Model().(parlour.Problem); ok && problem.Code == "stale_action" {
			return
		}
	}
	must(view, answer, err)
}

func macaryoshka() string {
	order := parlour.NewMatch{MacaryoshkaNewMatch: parlour.NewMacaryoshkaNewMatch("macaryoshka", seats())}
	id := must(api.MatchesAPI.CreateMatch(ctx).NewMatch(order).Execute()).MacaryoshkaCreatedMatch.Id
	for match := view(id, 0).MacaryoshkaMatch; match.Result.Get() == nil; {
		if len(match.LegalActions) > 0 {
			move := match.LegalActions[0]
			act(id, parlour.Action{DrawAction: move.DrawAction, PlaceAction: move.PlaceAction, NestAction: move.NestAction})
		}
		match = view(id, match.Version).MacaryoshkaMatch
	}
	return id
}

func choose(match *parlour.MamieMatch) *parlour.Action {
	state := match.State.Get()
	if state.Phase == parlour.MAMIEPHASE_INSPIRATION && len(state.Slate) > 0 && state.Slate[0] == nil {
		write := parlour.NewWriteAction("write")
		write.SetChanges(map[string]*string{"1": parlour.PtrString(state.GetLetter() + "ello")})
		return &parlour.Action{WriteAction: write}
	}
	for _, each := range match.LegalActions {
		voted := len(state.Votes) == 0 || state.Votes[0].YourBallot.Get() != nil
		spoke := len(state.Votes) == 0 || len(state.Votes[0].Defences) > 0
		switch {
		case each.StartRoundAction != nil, each.LockAction != nil, each.PassAction != nil:
			return &parlour.Action{StartRoundAction: each.StartRoundAction, LockAction: each.LockAction, PassAction: each.PassAction}
		case each.VoteAction != nil && !voted, each.DefendAction != nil && !spoke:
			return &parlour.Action{VoteAction: each.VoteAction, DefendAction: each.DefendAction}
		}
	}
	return nil
}

func mamie() string {
	options, order := parlour.MamieOptionsInput{}, parlour.NewMamieNewMatch("mamie-moule-maki", seats())
	options.SetRounds(1)
	options.SetFirstAtRandom(true)
	order.SetOptions(options)
	created := must(api.MatchesAPI.CreateMatch(ctx).NewMatch(parlour.NewMatch{MamieNewMatch: order}).Execute())
	id := created.MamieCreatedMatch.Id
	for match := view(id, 0).MamieMatch; match.Result.Get() == nil; {
		if action := choose(match); action != nil {
			act(id, *action)
		}
		match = view(id, match.Version).MamieMatch
	}
	return id
}

func main() {
	settings := parlour.NewConfiguration()
	settings.Servers = parlour.ServerConfigurations{{URL: os.Getenv("URL")}}
	api = parlour.NewAPIClient(settings)
	for _, id := range []string{macaryoshka(), mamie()} {
		events := must(api.EventsAPI.ListEvents(ctx, id).Execute()).Events
		fmt.Println(id, events[len(events)-1].MatchFinishedEvent.Result.Ranks[0])
	}
}
