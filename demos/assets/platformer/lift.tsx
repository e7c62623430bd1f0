<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lift" tilewidth="48" tileheight="8" tilecount="1" columns="1" objectalignment="bottom">
 <image source="lift.png" width="48" height="8"/>
 <tile id="0" type="lift">
  <properties><property name="one_way" type="bool" value="true"/></properties>
  <objectgroup draworder="index"><object id="1" x="0" y="0" width="48" height="6"/></objectgroup>
 </tile>
</tileset>
