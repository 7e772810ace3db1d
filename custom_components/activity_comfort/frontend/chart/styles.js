export const STYLES = /* css */ `
  .zone { margin: 4px 4px 20px 36px; }
  .zone, .lanes { direction: ltr; }
  .zone .plot { height: clamp(150px, 40cqw, 220px); }
  .zone svg { border-radius: 8px; overflow: hidden; }
  .plot { position: relative; }
  .plot svg { position: absolute; width: 100%; height: 100%; }
  path { fill: none; vector-effect: non-scaling-stroke; }
  .area { fill: var(--tone); opacity: 0.11; }
  .area.good { opacity: 0.24; }
  .grid { stroke: var(--divider-color); opacity: 0.7; }
  .edge { stroke: var(--tone); stroke-width: 2; }
  .neutral { stroke: var(--tone); stroke-dasharray: 2 5; }

  .x-label, .y-label, .region, .tag { position: absolute; font-size: 11px; white-space: nowrap; }
  .x-label, .y-label { color: var(--secondary-text-color); }
  .x-label { top: calc(100% + 4px); translate: -50%; }
  .y-label { right: calc(100% + 6px); translate: 0 -50%; }
  .region { translate: -50% -50%; font-weight: 500; }
  .tag {
    padding: 2px 8px;
    border-radius: 10px;
    font-weight: 500;
    color: var(--primary-text-color);
    background: var(--card-background-color);
    box-shadow: 0 0 0 1px var(--divider-color);
    /* It slides across its anchor, and so stays inside the plot at both ends. */
    translate: calc(-1 * var(--at));
  }
  .tag.missing { --at: 50%; left: 50%; top: 45%; }
  .point { position: absolute; transition: left 600ms, top 600ms; }
  .point::before {
    content: "";
    position: absolute;
    inset: -8px;
    border: 4px solid var(--tone);
    border-radius: 50%;
    background: #fff;
    box-shadow: 0 0 0 2px var(--card-background-color);
  }
  .point .tag { top: 14px; }
  .point.above .tag { top: auto; bottom: 14px; }

  .no-day { display: grid; min-height: 120px; }
  .heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 4px 8px; }
  .share {
    padding: 3px 10px;
    border-radius: 12px;
    font-size: var(--small);
    font-weight: 500;
    background: color-mix(in srgb, var(--tone) 20%, transparent);
  }
  .lanes { position: relative; margin: 0 4px 26px 36px; touch-action: pan-y; user-select: none; }
  .caption { display: flex; gap: 6px; margin: 10px 0 4px; white-space: nowrap; }
  .caption b { overflow: hidden; text-overflow: ellipsis; font-weight: 500; color: var(--primary-text-color); }
  .plot.pmv { height: 68px; }
  .plot.activities { height: 34px; }
  .plot.setpoints { height: 34px; }
  .plot.course { height: 76px; }
  .plot.use { height: 34px; }
  .use rect { opacity: 0.6; }
  .trace { stroke-width: 2; }
  .pmv .trace { stroke: var(--primary-text-color); stroke-width: 1.5; }
  .bar-name {
    position: absolute;
    overflow: hidden;
    font-size: 10px;
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .bar-name.inside { color: #000; }
  rect { fill: var(--tone); shape-rendering: crispEdges; }
  .times.dimmed { opacity: 0.35; }
  .cursor { position: absolute; top: 20px; bottom: 0; border-left: 1px solid var(--secondary-text-color); }
  .cursor .tag { top: calc(100% + 2px); }
  .legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 12px; margin: 0; padding: 0; }
  .legend li { display: flex; align-items: center; gap: 5px; }
  .line-key > svg { flex: none; width: 20px; }
  .note { margin-top: 6px; }
  .bar-key::before { content: ""; width: 8px; height: 8px; border-radius: 2px; background: var(--tone); }
`;
