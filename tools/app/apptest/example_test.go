package apptest_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func ExampleSample() {
	sources := apptest.Sample(time.Now).Sources()
	notes, _ := sources.Notes.SearchNotes(context.Background(), app.NoteQuery{Text: "absorcion"})
	fmt.Println(notes.Items[0].Title, notes.Sample)
	// Output: Absorción en el VAL true
}

func ExampleWorkspace() {
	w := &apptest.Workspace{
		Chart: app.Chart{Symbol: "ESZ6", Last: new(6000.25)},
		Fail:  map[string]error{app.ReadAccount: errors.New("broker disconnected")},
	}
	sources := w.Sources() // for sen.Config.App

	chart, _ := sources.Chart.Chart(context.Background(), app.ChartQuery{})
	_, err := sources.Accounts.Accounts(context.Background(), app.AccountQuery{})
	fmt.Println(*chart.Last, err)
	// Output: 6000.25 broker disconnected
}
