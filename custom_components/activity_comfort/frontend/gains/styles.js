export const STYLES = /* css */ `
  .rooms { display: grid; gap: 8px; }
  .week { display: grid; gap: 2px; padding: 10px 12px; overflow-wrap: anywhere; }
  .naming { display: flex; align-items: baseline; justify-content: space-between; gap: 8px; }
  .naming > span { flex: none; }
  dl { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 8px; margin: 6px 0 0; }
  dd { margin: 0; }
  dt.text { color: var(--primary-text-color); }
  .value { font-size: min(22px, 6cqw); font-variant-numeric: tabular-nums; white-space: nowrap; }
`;
