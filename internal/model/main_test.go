package model_test

import (
	"testing"

	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }
