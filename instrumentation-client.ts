// Next runs this in the browser before any of the app's code.
import { sendSessionKey } from "@/lib/client/session";

sendSessionKey();
