// Starts the panels, and keeps them current from the event stream.
import { EventFeed } from './api.js';
import { DeviceList } from './devices.js';
import { mountDiagnostics } from './diagnostics.js';
import { byId, setStatus } from './dom.js';
import { hideNote, showNote } from './notes.js';
import { PairingWizard } from './pairing.js';
import { mountPreferences } from './preferences.js';
import { ScopePanel } from './scope.js';

mountPreferences(byId('language'), byId('theme'));
mountDiagnostics(byId('diagnostics'));

const feed = new EventFeed();
const devices = new DeviceList(byId('devices'));
const scope = new ScopePanel(byId('scope'), document.documentElement.dataset.workspacesEditable === 'true');
const wizard = new PairingWizard(byId('pairing'), byId('pair'), feed, () => devices.load());

function loadAll() {
  devices.load();
  scope.load();
}

feed.start({
  // Nothing is replayed, so whatever happened without a stream has to be fetched.
  onOpen() {
    setStatus(byId('link'), 'good', 'link.live');
    hideNote(byId('banner'));
    loadAll();
  },
  onLost(error) {
    setStatus(byId('link'), 'warning', 'link.lost');
    showNote(byId('banner'), 'warning', error?.code === 'unauthorized' ? 'error.unauthorized' : 'link.lost.help');
  },
  events: {
    'device-state': (frame) => devices.setState(frame),
    'devices-changed': () => devices.load(),
    'scope-changed': () => scope.load(),
    'pairing-progress': (frame) => wizard.onFrame(frame),
  },
});
loadAll();
document.documentElement.dataset.ready = '';
