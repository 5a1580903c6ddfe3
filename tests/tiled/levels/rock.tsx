<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="8" tileheight="8" spacing="2" margin="1">
 <image source="../maps/sheet.png"/>
 <tile id="0" type="stone"><properties><property name="hardness" type="int" value="3"/></properties></tile>
 <tile id="2" type="ledge"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>
 <tile id="3"><objectgroup><object x="0" y="0"><polygon points="0,8 8,8 8,1"/></object></objectgroup></tile>
 <tile id="4" type="moss"><properties><property name="solid" type="bool" value="false"/></properties></tile>
 <tile id="5" type="hot_lava"/>
</tileset>
