// What lies over the picture has colours of its own, since a photograph follows no theme.
export const STYLES = /* css */ `
  .button.quiet:not(:hover) { --strength: 0%; }
  .button.quiet { margin: -3px -4px -3px 0; border-radius: 50%; color: var(--secondary-text-color); }
  h2.title + .text { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .frame { display: grid; height: min(70cqw, 420px); container-type: size; overflow: hidden; }
  .stage {
    --mark: #ffe14d;
    isolation: isolate;
    position: relative;
    width: min(100cqw, 100cqh * var(--shape));
    aspect-ratio: var(--shape);
    margin: auto;
    direction: ltr;
    user-select: none;
    -webkit-user-select: none;
  }
  .stage.bare {
    background: radial-gradient(#ffffff24 1px, transparent 1.5px) center / 18px 18px, #263238;
  }
  .stage > canvas, .layer, .layer > svg { position: absolute; inset: 0; width: 100%; height: 100%; }
  .layer { pointer-events: none; }
  .layer > svg { filter: drop-shadow(0 0 1px #000c); }
  .bone, .head { fill: none; stroke: #fff; stroke-width: 2.5; vector-effect: non-scaling-stroke; }
  .bone.left { stroke: #56b4e9; }
  .bone.right { stroke: #ffb02e; }
  .trunk { fill: #ffffff30; }

  .person {
    position: absolute;
    border: 2px solid var(--mark);
    border-radius: 6px;
    box-shadow: 0 0 0 1px #0005;
    pointer-events: auto;
  }
  .person.chosen { border-width: 4px; background: #ffe14d26; }
  .label {
    position: absolute;
    z-index: 1;
    bottom: calc(100% + 4px);
    left: -2px;
    display: flex;
    gap: 5px;
    padding: 1px 7px;
    border-radius: 6px;
    font-size: var(--small);
    font-weight: 500;
    white-space: nowrap;
    color: #1c1c1c;
    background: var(--mark);
  }
  .high .label { bottom: 2px; margin: 0 4px; }
  .late .label { left: auto; right: -2px; }

  .ignored {
    position: absolute;
    container-type: inline-size;
    border: 2px dashed #fff;
    border-radius: 6px;
    color: #fff;
    background: repeating-linear-gradient(135deg, #0009 0 6px, #0006 6px 12px);
  }
  .ignored > span { position: absolute; left: 6px; bottom: 3px; font-size: 11px; font-weight: 500; }
  @container (max-width: 56px) { .ignored > span { display: none; } }
  .ignored > button {
    z-index: 2;
    --mdc-icon-size: 16px;
    position: absolute;
    top: -20px;
    right: -20px;
    padding: 9px;
    border-radius: 50%;
    pointer-events: auto;
  }
  .cornered > button { top: -6px; right: -6px; }
  .ignored > button > ha-icon {
    padding: 3px;
    border-radius: 50%;
    color: #1c1c1c;
    background: #fff;
    box-shadow: 0 1px 3px #0008;
  }
  .drawing { z-index: 2; pointer-events: auto; cursor: crosshair; touch-action: none; }
  .draft { border-style: solid; outline: 2px solid var(--primary-color); outline-offset: 0; }
  @media (hover: none) { .keys { display: none; } }
  .advice .download { margin-top: 4px; }

  .teach { display: grid; gap: 8px; padding-top: 12px; border-top: 1px solid var(--divider-color); }
  .teach[aria-busy="true"] .naming { opacity: 0.6; cursor: progress; }
  .naming { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 8px; }
  .nobody { grid-column: 1 / -1; }
  .select { position: relative; }
  .select > select { width: 100%; padding-inline-end: 36px; appearance: none; text-overflow: ellipsis; }
  .select > ha-icon { position: absolute; top: 9px; inset-inline-end: 8px; pointer-events: none; }
  option { color: var(--primary-text-color); background: var(--card-background-color); }
  .chips { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
  .chip {
    --mdc-icon-size: 16px;
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 34px;
    padding: 0 10px;
    border: 1px solid var(--divider-color);
    border-radius: 17px;
    font-size: var(--small);
  }
  .chip > ha-icon { color: var(--secondary-text-color); }
  .chip[aria-pressed="true"] {
    border-color: var(--primary-color);
    background: color-mix(in srgb, var(--primary-color) 20%, transparent);
  }
  .confirm { display: flex; align-items: center; gap: 8px; font-size: var(--small); }
  .confirm > p { flex: 1; }
  .button.danger { --fill: var(--error-color); }
`;
