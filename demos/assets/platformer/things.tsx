<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="16" tileheight="16" tilecount="16" columns="8" objectalignment="bottom">
 <image source="things.png" width="128" height="32"/>
 <tile id="0" type="coin">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="3" y="2" width="10" height="12"/></objectgroup>
  <animation><frame tileid="0" duration="110"/><frame tileid="1" duration="110"/><frame tileid="2" duration="110"/><frame tileid="3" duration="110"/></animation>
 </tile>
 <tile id="4" type="spikes">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="2" y="11" width="12" height="5"/></objectgroup>
 </tile>
 <tile id="5" type="spring">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="2" y="8" width="12" height="8"/></objectgroup>
 </tile>
 <tile id="6" type="crate">
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="8" type="beetle">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="2" y="7" width="12" height="9"/></objectgroup>
  <animation><frame tileid="8" duration="160"/><frame tileid="9" duration="160"/></animation>
 </tile>
 <tile id="10" type="flag">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="0" y="-96" width="8" height="112"/></objectgroup>
  <animation><frame tileid="10" duration="140"/><frame tileid="11" duration="140"/><frame tileid="12" duration="140"/></animation>
 </tile>
</tileset>
