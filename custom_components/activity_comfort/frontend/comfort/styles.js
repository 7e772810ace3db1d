export const STYLES = /* css */ `
  .climate { flex: none; text-align: end; }
  .hero { display: flex; justify-content: center; gap: 12px; }

  .gauge {
    position: relative;
    flex: 0 1 min(54%, 230px);
    align-self: center;
    container-type: inline-size;
    border-radius: var(--radius);
  }
  .gauge:only-child { flex-basis: 230px; }
  .gauge svg { width: 100%; stroke-linecap: butt; direction: ltr; }
  .gauge text { font-size: 11px; text-anchor: middle; fill: var(--secondary-text-color); }
  .track { fill: none; stroke: var(--tone); stroke-width: 18; }
  .faint { opacity: 0.3; fill: var(--tone); }
  .needle { transition: transform 600ms ease; }
  .needle circle { fill: #fff; stroke: var(--tone); stroke-width: 5; }
  .reading {
    position: absolute;
    inset: 30% 17% 14%;
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
  }
  .reading .title { font-size: min(7.6cqw, 15px); line-height: 1.15; }
  .reading .value {
    --mdc-icon-size: 20cqw;
    font-size: 19cqw;
    line-height: 1.2;
    font-variant-numeric: tabular-nums;
    direction: ltr;
  }
  .idle .value { color: var(--secondary-text-color); }

  .people { position: relative; flex: 1 1 0; min-width: 0; display: grid; }
  .figures {
    position: absolute;
    inset: 8px 6px;
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    grid-auto-rows: minmax(0, 1fr);
    gap: 4px;
  }
  figure {
    --mdc-icon-size: 48px;
    display: flex;
    flex-direction: column;
    justify-content: center;
    min-height: 0;
    margin: 0;
    color: var(--primary-color);
  }
  figure > svg { flex: 0 1 auto; min-height: 0; width: 100%; }
  figure > ha-icon { align-self: center; }
  figcaption { flex: none; text-align: center; line-height: 1.15; overflow: hidden; text-overflow: ellipsis; }
  figure:not(:only-child) > figcaption { height: 2.3em; }
  .crowd > figure > figcaption.text { height: auto; font-size: 10px; white-space: nowrap; }
  .bone, .trunk, .head { transition: d 400ms, cx 400ms, cy 400ms, r 400ms; }
  .bone { stroke: currentColor; stroke-width: 5; }
  .bone.left { stroke: color-mix(in srgb, currentColor 60%, var(--surface)); }
  .trunk { fill: currentColor; opacity: 0.3; }
  .head { fill: currentColor; }

  .chain {
    --mdc-icon-size: 16px;
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .chain > ha-icon { margin: 0 -3px; color: var(--secondary-text-color); opacity: 0.7; }
  .chain > ha-icon:dir(rtl) { scale: -1 1; }
  .step {
    flex: none;
    display: flex;
    flex-direction: column;
    justify-content: center;
    min-height: 44px;
    padding: 0 4px;
    border-radius: 8px;
  }
  .step.activity { flex: 0 1 auto; min-width: 0; }
  .step > * { max-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  @media (hover: hover) { .step:hover { background: var(--panel); } }

  :is(.control, .fan) button.title { display: block; text-align: start; }
  .feedback { display: grid; gap: 8px; }
  .feedback > p, .camera-kind { text-align: center; }

  @container (max-width: 330px) {
    .step .title { font-size: 13px; }
    .step .text { font-size: 10px; letter-spacing: 0; }
    .people .placeholder { --mdc-icon-size: 24px; padding: 8px; }
    .people .title { font-size: 13px; }
    .reading .text { font-size: 10px; }
  }
  @container (max-width: 420px) {
    .row:has(> .button) { flex-wrap: wrap; }
    .row > .button { width: 100%; max-width: none; }
  }
`;
