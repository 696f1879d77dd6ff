<scene id="empty"/>
