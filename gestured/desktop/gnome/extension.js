// Tells gestured which window has the focus, and which keyboard layout is in force.
// The installer adds the imports and the export for the Shell's version.

const INTERFACE = `<node><interface name="org.gestured.Focus">
  <method name="Get"><arg name="app" type="s" direction="out"/><arg name="title" type="s" direction="out"/></method>
  <method name="GetLayout"><arg name="index" type="u" direction="out"/></method>
</interface></node>`;

class FocusExtension {
    enable() {
        this._service = Gio.DBusExportedObject.wrapJSObject(INTERFACE, this);
        this._service.export(Gio.DBus.session, '/org/gestured/Focus');
    }

    disable() {
        this._service.unexport();
        this._service = null;
    }

    Get() {
        const window = global.display.focus_window;
        return [window?.get_wm_class() ?? '', window?.get_title() ?? ''];
    }

    GetLayout() {
        return Keyboard.getInputSourceManager().currentSource?.index ?? 0;
    }
}
