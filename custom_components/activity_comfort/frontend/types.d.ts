/** The part of Home Assistant's frontend object that the cards use. */
interface Hass {
  connection: Connection;
  config: { time_zone: string };
  user?: { is_admin: boolean };
  locale: { language: string; number_format: string; time_format: string; time_zone: string };
  states: Record<string, object | undefined>;
  entities: Record<string, RegisteredEntity>;
  devices: Record<string, Device | undefined>;
  localize(key: string, values?: Record<string, string>): string;
  loadBackendTranslation(category: string, integration: string): Promise<unknown>;
  callWS<Result>(message: object): Promise<Result>;
  callService(domain: string, service: string, data: object): Promise<unknown>;
  fetchWithAuth(path: string, init?: RequestInit): Promise<Response>;
}

interface Connection {
  subscribeMessage<Message>(
    callback: (message: Message) => void,
    request: object,
    options: { resubscribe: boolean },
  ): Promise<() => Promise<void>>;
  addEventListener(type: "ready" | "disconnected", listener: () => void): void;
  removeEventListener(type: "ready" | "disconnected", listener: () => void): void;
}

interface Device {
  id: string;
  name: string | null;
  name_by_user: string | null;
  model: string | null;
  identifiers: [domain: string, id: string][];
  disabled_by: string | null;
}

interface RegisteredEntity {
  entity_id: string;
  device_id?: string;
  platform?: string;
  translation_key?: string;
}

interface Window {
  customCards?: object[];
}

interface CardConfig {
  device_id?: string;
  rooms?: string | string[];
  name?: string;
  hide_people?: boolean;
  hide_feedback?: boolean;
  hide_zone?: boolean;
  hide_plan?: boolean;
  hide_history?: boolean;
}

/** What the back end has sent about a room: see cards/topics.py. */
interface News {
  presence?: "ready" | "loading" | "disabled" | "failed" | "deleted" | "not_found" | "refused";
  comfort?: Comfort;
  control?: Control;
  camera?: Camera | null;
  view?: View | null;
  plan?: Plan | null;
  gains?: Gains | null;
  zone?: ComfortZone;
  setup?: Setup | null;
}

interface Comfort {
  activity: string | null;
  assumed_activity: string | null;
  occupants: number | null;
  occupied: boolean | null;
  has_presence: boolean;
  met: number | null;
  clothing: number | null;
  pmv: number | null;
  pmv_if_occupied: number | null;
  thermal_sensation: string | null;
  verdict: "too_warm" | "too_cold" | "comfortable" | null;
  band: number;
  unit: string;
  temperature: number | null;
  humidity: number | null;
  humidity_assumed: boolean;
  recommended: number | null;
  /** The degrees that feedback has added. */
  feedback: number;
}

type Feeling = "too_cold" | "too_warm";

/** See cards/control.py. */
interface Control {
  status: string;
  active: boolean;
  held: boolean;
  side: "heating" | "cooling";
  entry_id: string;
  /** What would make a press futile: a limit, or else the bound on feedback. */
  stops: Record<Feeling, { limit: number | null } | null>;
  /** The one that most needs attention. Its own sensor reads `bias` warmer than the room. */
  thermostat: { entity_id: string; setpoint: number[]; bias: number } | null;
  fans: Fan[];
  explanation?: Explanation;
  /** Those of the other thermostats that do not follow the target. */
  others?: { name: string; status: string }[];
}

interface Fan {
  entity_id: string;
  name: string;
  percentage: number | null;
  reason:
    | "unavailable"
    | "would_run"
    | "uncontrolled"
    | "held"
    | "started_by_hand"
    | "cooling"
    | "starting"
    | "ready";
}

/** See devices/status.py. */
interface Explanation {
  sentences: string[];
  aim: string;
  target: number[];
  thermostat: string;
  until: string | null;
  hypothetical: boolean;
}

/** See cards/planning.py. The lists hold one value for each half hour. */
interface Plan {
  start: number;
  end: number;
  chances: number[] | null;
  can_learn: boolean;
  next_use: number | null;
  course: Course | null;
  /** Why the thermostats do not follow it. */
  unfollowed: "off" | "window_open" | "held" | null;
}

interface Course {
  setpoints: number[];
  temperatures: number[];
}

/** Shares from 0 to 1: of the time in use, and of what the usual temperature would have taken. */
interface Gains {
  days: number;
  /** Control is off, and all but `measured` is what it would have done. */
  hypothetical: boolean;
  measured: number | null;
  planned: number | null;
  energy: number | null;
  cost: number | null;
  has_thermostat: boolean;
  has_price: boolean;
}

interface Camera {
  status: string;
  downloaded: number | null;
  /** Its kind, if that cannot show movement. */
  limited_kind: "stills" | "battery" | "cached" | "placeholder" | null;
}

type Point = [x: number, y: number];

interface Person {
  id: number;
  activity: string | null;
  box: [left: number, top: number, right: number, bottom: number];
  joints: (Point | null)[];
}

interface View {
  size: Point;
  people: Person[];
  far: boolean;
}

interface ComfortZone {
  humidities: number[];
  cold: number[];
  neutral: number[];
  warm: number[];
  met: number;
  clo: number;
  assumed: boolean;
}

/** In per cent of the upright picture. */
interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface Setup {
  rotation: number;
  zones: Area[];
  has_snapshot: boolean;
  activities: string[];
  needs_movement: string[];
  examples: Record<string, number>;
}

/** See cards/history.py. The lists hold one value for each slot of time. */
interface Day {
  start: number;
  end: number;
  band: number;
  in_band: number | null;
  pmv: (number | null)[];
  activity: (string | null)[];
  activities: { activity: string; met: number; seconds: number }[];
  activity_assumed: boolean;
  thermostats: string[];
  setpoints: number[][][];
}
