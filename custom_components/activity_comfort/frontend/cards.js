// Home Assistant replaces the element registry as it starts, and cards defined before that are lost.
await customElements.whenDefined("home-assistant");

const [{ define }, { ComfortCard }, { ChartCard }, { GainsCard }, { SetupCard }] =
  await Promise.all([
    import("./shared/define.js"),
    import("./comfort/card.js"),
    import("./chart/card.js"),
    import("./gains/card.js"),
    import("./setup/card.js"),
  ]);

define("activity-comfort-card", ComfortCard, "comfort");
define("activity-comfort-chart-card", ChartCard, "chart");
define("activity-comfort-gains-card", GainsCard, "gains");
define("activity-comfort-setup-card", SetupCard, "setup");

export {};
