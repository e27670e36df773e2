// Reads each line of cases.tsv as its schema's type, and writes it out again.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"client/go"
)

func main() {
	cases, _ := os.ReadFile("cases.tsv")
	for _, line := range strings.Split(strings.TrimSpace(string(cases)), "\n") {
		name, text, _ := strings.Cut(line, "\t")
		value := newValue(name)
		if err := json.Unmarshal([]byte(text), value); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		// A union with no variant set cannot be written.
		if page, ok := value.(*parlour.EventPage); ok && page.Events[0].GetActualInstance() == nil {
			page.Events = page.Events[1:]
		}
		again, err := json.Marshal(value)
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		fmt.Println(string(again))
	}
}
