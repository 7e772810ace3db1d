/** The part of Home Assistant's frontend object that the cards use. */
interface Hass {
  connection: Connection;
  config: { time_zone: string };
  user?: { is_admin: boolean };
  locale: { language: string; number_format: string; time_format: string; time_zone: string };
  states: Record<string, object | undefined>;
  entities: Record<string, RegisteredEntity>;
  devices: Record<string, { name: string | null; name_by_user: string | null } | undefined>;
  localize(key: string): string;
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
  name?: string;
  hide_people?: boolean;
  hide_feedback?: boolean;
  hide_zone?: boolean;
  hide_history?: boolean;
}

/** What the back end has sent about a room: see cards/topics.py. */
interface News {
  presence?: "ready" | "loading" | "disabled" | "failed" | "deleted" | "refused";
  comfort?: Comfort;
  control?: Control;
  camera?: Camera | null;
  view?: View | null;
  zone?: ComfortZone;
  setup?: Setup | null;
}

interface Comfort {
  activity: string | null;
  assumed_activity: string | null;
  occupants: number | null;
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
  offset: number;
  offset_at_limit: boolean;
}

interface Control {
  status: string;
  active: boolean;
  until: string | null;
  held_until: string | null;
  thermostat: string | null;
  /** Only in a room with several. */
  thermostat_name: string | null;
  /** The names of the others that control leaves alone because of their mode. */
  unsupported: string[];
  /** How much warmer than the room its own sensor reads. */
  bias: number;
  has_camera: boolean;
  setpoint: number[];
}

interface Camera {
  status: string;
  downloaded: number | null;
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
  setpoints: number[][][];
}
