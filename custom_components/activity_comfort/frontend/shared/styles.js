/** The look that the cards share. Sizes and colours are those of the tile card and its features. */

export const STYLES = /* css */ `
  :host {
    display: block;
    height: 100%;
    --good: var(--green-color, #4caf50);
    --cold: var(--blue-color, #2196f3);
    --warm: var(--deep-orange-color, #ff6f22);
    --panel: color-mix(in srgb, var(--primary-text-color) 5%, transparent);
    --surface: var(--ha-card-background, var(--card-background-color));
    --radius: var(--ha-border-radius-lg, 12px);
    --small: var(--ha-font-size-s, 12px);
  }
  * { box-sizing: border-box; }
  ha-card { height: 100%; overflow: hidden auto; container-type: inline-size; }
  .card {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 10px 12px 12px;
    line-height: 1.35;
  }
  .good { --tone: var(--good); }
  .cold { --tone: var(--cold); }
  .warm { --tone: var(--warm); }
  .warning { --tone: var(--warning-color, #ffa600); }
  .active { --tone: var(--primary-color); }
  .idle { --tone: var(--state-inactive-color, #9e9e9e); }

  h2, h3, p { margin: 0; }
  a { color: var(--primary-color); }
  ha-icon, ha-state-icon { display: flex; flex: none; }
  .title { font-size: var(--ha-font-size-m, 14px); font-weight: 500; letter-spacing: 0.1px; }
  .text { font-size: var(--small); letter-spacing: 0.2px; color: var(--secondary-text-color); }
  .row { display: flex; align-items: center; gap: 10px; }
  .lines { flex: 1; min-width: 0; overflow-wrap: anywhere; }
  h2.title + .text { color: var(--primary-text-color); }
  .badge {
    flex: none;
    display: grid;
    place-items: center;
    width: 36px;
    height: 36px;
    border-radius: 50%;
    color: var(--tone);
    background: color-mix(in srgb, var(--tone) 20%, transparent);
  }
  .panel { background: var(--panel); border-radius: var(--radius); }
  .panel > .row { padding: 10px; }

  button, select {
    font: inherit;
    color: inherit;
    background: none;
    border: 0;
    margin: 0;
    padding: 0;
    cursor: pointer;
    -webkit-tap-highlight-color: transparent;
  }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: 1px; }
  .buttons { display: flex; gap: 8px; }
  .buttons > * { flex: 1 1 0; min-width: 0; }
  .button {
    --mdc-icon-size: 20px;
    --fill: var(--disabled-color, #bdbdbd);
    --strength: 20%;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    min-height: 42px;
    padding: 0 12px;
    border-radius: var(--radius);
    font-weight: 500;
    line-height: 1.15;
    background: color-mix(in srgb, var(--fill) var(--strength), transparent);
    transition: background-color 180ms;
  }
  .button.square { flex: none; width: 42px; padding: 0; }
  .button.active { --fill: var(--primary-color); }
  .button:is(.cold, .warm) > ha-icon { color: var(--tone); }
  .row > .button { flex: none; max-width: 40%; }
  @media (hover: hover) { .button:hover { --strength: 32%; } }
  .button:active { --strength: 45%; }
  .button:disabled { --strength: 20%; opacity: 0.5; cursor: default; }

  .placeholder {
    --mdc-icon-size: 32px;
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: 12px;
    text-align: center;
  }
  .placeholder > :first-child { color: var(--secondary-text-color); margin-bottom: 2px; }
  .placeholder > .button { margin-top: 8px; }
  .download { display: flex; align-items: center; gap: 8px; width: min(100%, 200px); }
  .bar { flex: 1; height: 6px; border-radius: 3px; background: var(--divider-color); }
  .bar > div {
    height: 100%;
    border-radius: inherit;
    background: var(--primary-color);
    transition: width 600ms;
  }

  svg { display: block; overflow: visible; stroke-linecap: round; stroke-linejoin: round; }
  @media (prefers-reduced-motion: reduce) { * { transition: none !important; } }
  @media (forced-colors: active) { .button, .panel { border: 1px solid; } }
`;
