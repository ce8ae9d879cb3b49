<library path=".">
  <class name="Dashboard" type="cairn.dashboard.plugin.DashboardPlugin" base_class_type="rqt_gui_py::Plugin">
    <description>Watch and command a Cairn bot, or watch a replay.</description>
    <qtgui>
      <group>
        <label>Robot Tools</label>
        <icon type="theme">folder</icon>
      </group>
      <label>Cairn Dashboard</label>
      <icon type="theme">applications-games</icon>
      <statustip>Vitals, goals, map, timeline and the emergency stop of a Cairn bot.</statustip>
    </qtgui>
  </class>
</library>
