/** Starts the offline app: the same client, with the device in the server's place. */
import "./device.js";
import "../main.js";
import { keepForOffline } from "./keeping.js";

keepForOffline();
